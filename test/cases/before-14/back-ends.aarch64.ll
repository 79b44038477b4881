target triple = "aarch64-unknown-linux-gnu"

define void @guarded(ptr %p, [2 x double] alignstack(8) %plain) {
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 8, !"branch-target-enforcement", i32 1}
