%list.7 = type { %list.7*, i32 }
%handle = type { %list.7 }
%clash = type { i64 }
@table = global [2 x i32] [i32 1, i32 2]
@b = global %handle zeroinitializer
@llvm.used = appending global [1 x i8*] [i8* bitcast (%handle* @b to i8*)], section "llvm.metadata"

declare %clash* @llvm.ssa.copy.p0s_clashs(%clash* returned)

define void @f(%clash* %p) {
  call %clash* @llvm.ssa.copy.p0s_clashs(%clash* %p)
  ret void
}
