define void @f(ptr %callee, i32 %n) {
  call void %callee() [ "deopt"(), "deopt"(i32 1) ]
  call void %callee() [ "cfguardtarget"() ]
  call void %callee() [ "kcfi"(i32 %n) ]
  call void %callee() [ "funclet"(token none) ]
  call void %callee() [ "our own"(i32 %n), "our own"() ]
  ret void
}
