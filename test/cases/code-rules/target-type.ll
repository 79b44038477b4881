@counter = external global target("unknown")
@nested = external global { i32, [2 x target("unknown")] }

define void @f() {
  %barrier = alloca target("amdgcn.named.barrier", 0)
  ret void
}
