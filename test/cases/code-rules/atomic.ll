define void @f(ptr %p) {
  %a = load atomic i32, ptr %p release, align 4
  store atomic i24 0, ptr %p monotonic, align 4
  %b = cmpxchg ptr %p, i32 0, i32 1 seq_cst acq_rel
  %c = atomicrmw add ptr %p, float 1.0 monotonic
  fence monotonic
  ret void
}
