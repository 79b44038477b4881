; Each function, and each faulty global, breaks the rule [preallocated-call] in LLVM 22, and no other.

define void @call_preallocated_arg() {
  %t = call token @llvm.call.preallocated.setup(i32 1)
  call ptr @llvm.call.preallocated.arg(token %t, i32 1) preallocated(i8)
  ret void
}

define void @call_preallocated_arg_2() {
  %t = call token @llvm.call.preallocated.setup(i32 1)
  call ptr @llvm.call.preallocated.arg(token %t, i32 0)
  ret void
}

define void @call_preallocated_teardown() {
  call void @llvm.call.preallocated.teardown(token none)
  ret void
}

define void @mine() {
  %t = call token @llvm.call.preallocated.setup(i32 1)
  call void @llvm.mine(token %t)
  ret void
}

define void @call_preallocated_setup(ptr %p) {
  %t = call token @llvm.call.preallocated.setup(i32 2)
  call void @takes(ptr preallocated(i8) %p) ["preallocated"(token %t)]
  ret void
}

define void @call_preallocated_setup_2(ptr %p) {
  %t = call token @llvm.call.preallocated.setup(i32 1)
  call void @takes(ptr preallocated(i8) %p) ["preallocated"(token %t)]
  call void @takes(ptr preallocated(i8) %p) ["preallocated"(token %t)]
  ret void
}

declare token @llvm.call.preallocated.setup(i32)
declare ptr @llvm.call.preallocated.arg(token, i32)
declare void @llvm.call.preallocated.teardown(token)
declare void @llvm.mine(token)
declare void @takes(ptr preallocated(i8))
