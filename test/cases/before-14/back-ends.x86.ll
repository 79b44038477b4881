target triple = "x86_64-unknown-linux-gnu"

@kept = internal global i32 1, section "table"
@first = internal global ptr @guarded, section ".init_array"
@llvm.used = appending global [2 x ptr] [ptr @first, ptr @kept], section "llvm.metadata"

define void @guarded() #0 {
  ret void
}

attributes #0 = { "frame-pointer"="all" "probe-stack"="inline-asm" "target-features"="+retpoline-indirect-calls,+lvi-cfi" "tune-cpu"="generic" }
