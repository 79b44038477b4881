define void @f(ptr %p) {
  %wide = alloca target("spirv.Type", 28, 16, 64)
  %narrow = load target("spirv.Type", 28, 2, 16), ptr %p
  %unknown = alloca target("spirv.Type", 28, 0, 16)
  ret void
}
