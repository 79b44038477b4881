define b32 @f(ptr %p) {
  %low = bitcast ptr %p to b32
  ret b32 %low
}
