target triple = "aarch64-unknown-linux-gnu"

define void @hardened() "probe-stack"="inline-asm" "zero-call-used-regs"="all" "alloc-family"="mine" "my-own"="1" {
  ret void
}

!llvm.module.flags = !{!0, !1}
!0 = !{i32 4, !"kcfi", i32 1}
!1 = !{i32 1, !"Large Data Threshold", i64 100}
