@p = global ptr blockaddress(@f, %l)
declare void @g(ptr)
define void @f() presplitcoroutine {
  %a = alloca i32, !coro.outside.frame !0
  call void @g(ptr %a)
  br label %l
l:
  ret void
}
!0 = !{}
