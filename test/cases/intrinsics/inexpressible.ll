define i32 @f(ptr %p, i32 %size) {
  %environment = call i32 @llvm.get.fpenv.i32()
  call void @llvm.memset.inline.p0.i32(ptr %p, i8 0, i32 4, i1 false)
  call void @llvm.memcpy.inline.p0.p0.i32(ptr %p, ptr %p, i32 %size, i1 false)
  ret i32 %environment
}

; No call needs this one, so it is left out.
declare i64 @llvm.readsteadycounter()
