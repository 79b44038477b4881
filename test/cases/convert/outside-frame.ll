define void @task(i32 %n) presplitcoroutine {
  %result = alloca i64, !coro.outside.frame !0
  %private = alloca i32, !coro.outside.frame !0
  store i32 %n, ptr %private
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr @task, ptr null)
  call void @keep(ptr %result)
  ret void
}

declare void @keep(ptr)

!0 = !{}
