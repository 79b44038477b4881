define void @f(ptr %p) {
  %a = fcmp lt float 1.0, 2.0
  %b = icmp olt i32 1, 2
  %c = add nws i32 1, 2
  %d = load flaot, ptr %p
  call void @f(ptr nonull %p)
  store ptr nul, ptr %p
  store ptr 0, ptr %p
  store half -inf, ptr %p
  store float 1e-3, ptr %p
  store double .5, ptr %p
  %e = zext i8 1 too i32
  %f = add i32 1, call i32 @g()
  %g = add i32 1, mul i32 2, 3
  %größe = add i32 1, −1
  ret​ void
}
@s = constant [3 x i8] c"\x41\t\0"
