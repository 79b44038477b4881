declare void @extended(i8 zeroext signext)
declare void @passed(ptr byval(i32) inreg nest)
declare void @inlined() noinline alwaysinline
declare void @unoptimised() optnone
declare void @written(ptr writable) memory(read)
declare void @streaming() "aarch64_pstate_sm_enabled" "aarch64_pstate_sm_compatible"
