@table = global [4 x ptr] zeroinitializer, no_sanitize_address
@entry = global ptr getelementptr inbounds nuw inrange(-8, 8) (i8, ptr @table, i64 8)
@address = global i64 ptrtoaddr (ptr @table to i64)

define i1 @f(ptr %p, i32 %a, double %d, i1 %c) {
  %field = getelementptr inbounds nuw i8, ptr %p, i64 4
  %wide = zext nneg i32 %a to i64
  %bits = or disjoint i64 %wide, 1
  %narrow = trunc nuw i64 %bits to i32
  %float = fptrunc fast double %d to float
  %address = ptrtoaddr ptr %field to i64
  %lanes = load <2 x i8>, ptr %p, !range !1, !noalias.addrspace !2, !noundef !{}
  br i1 %c, label %done, label %done, !prof !0
done:
  %less = icmp samesign ult i32 %narrow, 7
  ret i1 %less
}

!0 = !{!"branch_weights", !"expected", i32 2000, i32 1}
!1 = !{i8 0, i8 2}
!2 = !{i32 5, i32 6}
