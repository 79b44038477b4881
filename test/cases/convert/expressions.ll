@g = global i32 0
@folded = global i64 zext (i8 lshr (i8 200, i8 3) to i64)

define i64 @f(i1 %c) {
entry:
  br i1 %c, label %other, label %done
other:
  store { i64, i8 } { i64 lshr (i64 ptrtoint (ptr @g to i64), i64 3), i8 1 }, ptr @g
  br label %done
done:
  %r = phi i64 [ and (i64 ptrtoint (ptr @g to i64), i64 7), %entry ], [ 0, %other ]
  ret i64 %r
}
