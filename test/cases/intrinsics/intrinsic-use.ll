; Each function, and each faulty global, breaks the rule [intrinsic-use] in LLVM 22, and no other.

define void @trap_3(ptr %p) {
  store ptr @llvm.trap, ptr %p
  ret void
}

define void @trap_4(ptr %p) {
  store i64 ptrtoint (ptr @llvm.trap to i64), ptr %p
  ret void
}

define void @trap_5() personality ptr null {
  invoke void @llvm.trap() to label %n unwind label %u
u:
  landingpad i8 cleanup
  unreachable
n:
  ret void
}

@trap_global = global ptr @llvm.trap
declare void @llvm.trap()
@trap_2_global = global { i64 } { i64 ptrtoint (ptr @llvm.trap to i64) }
