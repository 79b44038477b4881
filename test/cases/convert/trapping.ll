@absent = extern_weak global i8

define i64 @f(i1 %present) {
entry:
  br i1 %present, label %done, label %other
other:
  br label %done
done:
  %r = phi i64 [ udiv (i64 64, i64 ptrtoint (i8* @absent to i64)), %entry ], [ 0, %other ]
  ret i64 %r
}
