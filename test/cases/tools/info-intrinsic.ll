declare i8 @llvm.scmp.i8.i32(i32, i32)
