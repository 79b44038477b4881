; Any string may stand where LLVM writes "expected".
define void @f(i1 %c) {
  br i1 %c, label %done, label %done, !prof !0
done:
  ret void
}

!0 = !{!"branch_weights", !"guessed", i32 2000, i32 1}
