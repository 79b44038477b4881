define i16 @larger(i8 %a, i16 %b) {
  %x = call i8 @llvm.umax(i8 %a, i8 1)
  %y = call i16 @llvm.umax(i16 %b, i16 1)
  call void @llvm.donothing()
  %z = call i8 @llvm.umax(i8 %x, i8 2)
  ret i16 %y
}
