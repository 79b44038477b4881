; on: x86_64
; Atomic updates of vectors, whole and by element, a pointer that goes through bytes, and a masked division.
target triple = "x86_64-unknown-linux-gnu"
@lanes = global <4 x i16> <i16 -1, i16 2, i16 3, i16 4>, align 8
@real = global float +qnan
@place = global b64 bitcast (ptr @lanes to b64)
@format = constant [12 x i8] c"%lx %lx %f\0A\00"
declare i32 @printf(ptr, ...)
define i32 @main() {
  %raw = load volatile b64, ptr @place
  %p = bitcast b64 %raw to ptr
  atomicrmw umax ptr %p, <4 x i16> splat (i16 3) seq_cst, align 8
  atomicrmw elementwise nand ptr %p, <4 x i16> <i16 9, i16 1, i16 6, i16 7> monotonic, align 8
  atomicrmw min ptr %p, <4 x i16> <i16 -9, i16 1, i16 6, i16 -7> monotonic, align 8
  atomicrmw uinc_wrap ptr %p, <4 x i16> <i16 -1, i16 1, i16 -1, i16 -1> monotonic, align 8
  %old = atomicrmw elementwise umin ptr %p, <4 x i16> <i16 5, i16 0, i16 7, i16 0> monotonic, align 8
  %divisors = load volatile <4 x i16>, ptr %p
  %on = icmp ne <4 x i16> %divisors, zeroinitializer
  %quotients = call <4 x i16> @llvm.masked.udiv.v4i16(<4 x i16> %old, <4 x i16> %divisors, <4 x i1> %on)
  %defined = select <4 x i1> %on, <4 x i16> %quotients, <4 x i16> zeroinitializer
  atomicrmw fmaximumnum ptr @real, float 0.1 monotonic
  %real = load float, ptr @real
  %wide = fpext float %real to double
  %first = bitcast <4 x i16> %old to i64
  %second = bitcast <4 x i16> %defined to i64
  call i32 (ptr, ...) @printf(ptr @format, i64 %first, i64 %second, double %wide)
  ret i32 0
}
