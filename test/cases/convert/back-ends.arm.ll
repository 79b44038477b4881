target triple = "aarch64-unknown-linux-gnu"

define void @guarded() "branch-target-enforcement" "sign-return-address"="non-leaf" "target-cpu"="apple-m4" "frame-pointer"="reserved" {
  ret void
}

define void @plain() {
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 8, !"branch-target-enforcement", i32 1}
