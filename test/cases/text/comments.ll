declare token @llvm.experimental.gc.statepoint.p0(i64, i32, ptr, i32, i32, ...)
declare ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token, i32, i32)
declare void @llvm.no.such.thing()
declare void @poll()

define <2 x i8> @keep(ptr addrspace(1) %object, <2 x i8> %pair) gc "statepoint-example" {
  %point = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) ["gc-live"(ptr addrspace(1) %object)]
  %moved = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %point, i32 0, i32 0)
  %same = shufflevector <2 x i8> %pair, <2 x i8> <i8 7, i8 7>, <2 x i32> <i32 1, i32 1>
  %half = shufflevector <2 x i8> %pair, <2 x i8> %same, <2 x i32> <i32 undef, i32 2>
  ret <2 x i8> %half
}
