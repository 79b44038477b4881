define i32 @not_last(ptr %callee) {
  %a = musttail call i32 %callee(ptr null)
  %b = add i32 %a, 1
  ret i32 %b
}

define void @other_parameters(ptr %callee) {
  musttail call void %callee(i32 0)
  ret void
}

define void @other_passing(ptr inreg %callee) {
  musttail call void %callee(ptr null)
  ret void
}

define tailcc void @in_register(ptr inreg %callee) {
  musttail call tailcc void %callee()
  ret void
}
