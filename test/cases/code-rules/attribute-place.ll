declare void @function_only(i32 noinline)
declare nest ptr @parameter_only()
declare void @third(i32, i32, ptr sret(i32))
declare void @not_last(ptr inalloca(i32), i32)
declare void @immediate(i32 immarg)
declare void @print(ptr, ...)

define void @f(ptr %p) {
  call void (ptr, ...) @print(ptr %p, ptr sret(i32) %p)
  call void %p() speculatable
  ret void
}

attributes #0 = { nounwind nonnull }
