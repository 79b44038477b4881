; Each function, and each faulty global, breaks the rule [local-escape] in LLVM 22, and no other.

define void @localescape() {
  br label %n
n:
  call void (...) @llvm.localescape()
  ret void
}

define void @localescape_2() {
  call void (...) @llvm.localescape()
  call void (...) @llvm.localescape()
  ret void
}

define void @localescape_3(i32 %i) {
  %a = alloca i8, i32 %i
  call void (...) @llvm.localescape(ptr %a)
  ret void
}

define void @localrecover(ptr %p) {
  call ptr @llvm.localrecover(ptr %p, ptr %p, i32 0)
  ret void
}

define void @localrecover_2(ptr %p) {
  %a = alloca i8
  call void (...) @llvm.localescape(ptr %a, ptr null)
  call ptr @llvm.localrecover(ptr @localrecover_2, ptr %p, i32 2)
  ret void
}

declare void @llvm.localescape(...)
declare ptr @llvm.localrecover(ptr, ptr, i32)
