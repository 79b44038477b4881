define ptr @past_the_end(ptr %p) {
  %q = getelementptr { i8, i8 }, ptr %p, i32 0, i32 2
  ret ptr %q
}
