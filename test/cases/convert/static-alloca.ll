define void @f(ptr %p, i32 %n) {
  %x = atomicrmw usub_sat ptr %p, i32 1 seq_cst
  %fixed = alloca i32
  %varying = alloca i32, i32 %n
  ret void
}
