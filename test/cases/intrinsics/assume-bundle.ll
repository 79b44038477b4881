; Each function, and each faulty global, breaks the rule [assume-bundle] in LLVM 22, and no other.

define void @assume() {
  call void @llvm.assume(i1 true) ["likely"()]
  ret void
}

define void @assume_2() {
  call void @llvm.assume(i1 true) ["ignore"(i32 1, i32 2, i32 3)]
  ret void
}

define void @assume_3(ptr %p) {
  call void @llvm.assume(i1 true) ["align"(ptr %p)]
  ret void
}

define void @assume_4() {
  call void @llvm.assume(i1 true) ["align"(i32 1, i32 1)]
  ret void
}

define void @assume_5() {
  call void @llvm.assume(i1 true) ["dereferenceable"(i32 1, i32 1)]
  ret void
}

define void @assume_6(ptr %p, i32 %i) {
  call void @llvm.assume(i1 true) ["dereferenceable_or_null"(ptr %p, i32 %i)]
  ret void
}

define void @assume_7(ptr %p) {
  call void @llvm.assume(i1 true) ["nonnull"(ptr %p, ptr %p)]
  ret void
}

define void @assume_8(ptr %p) {
  call void @llvm.assume(i1 true) ["cold"(ptr %p)]
  ret void
}

define void @assume_9(ptr %p) {
  call void @llvm.assume(i1 true) ["nocapture"(ptr %p)]
  ret void
}

define void @assume_10() {
  call void @llvm.assume(i1 true) ["uwtable"()]
  ret void
}

define void @assume_11(ptr %p) {
  call void @llvm.assume(i1 true) ["separate_storage"(ptr %p, i32 1)]
  ret void
}

define void @assume_12(ptr %p, i1 %c) {
  call void @llvm.assume(i1 %c) ["nonnull"(ptr %p)]
  ret void
}

declare void @llvm.assume(i1)
