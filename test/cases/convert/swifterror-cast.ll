; With typed pointers the load needs a cast of its address, which a swifterror slot may not have.
define i32 @f(ptr swifterror %slot) {
  %n = load i32, ptr %slot
  ret i32 %n
}
