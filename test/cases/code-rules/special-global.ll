@0 = global i32 0
@llvm.used = appending global [2 x ptr] [ptr @0, ptr null]
@llvm.compiler.used = global [1 x ptr] [ptr @user]
@llvm.global_ctors = appending global [0 x { i32, ptr }] zeroinitializer
@user = global ptr @llvm.used
