%list = type { %list*, i32 }
%handle = type opaque
%clash = type { i8 }
@head = global %list* null
@open = global %handle* null
@table = external global [0 x i32]
@first = global i32* getelementptr ([0 x i32], [0 x i32]* @table, i32 0, i32 1)
@a = global %clash zeroinitializer
@llvm.used = appending global [1 x i8*] [i8* bitcast (%clash* @a to i8*)], section "llvm.metadata"

declare void @f(...)
declare %clash* @llvm.ssa.copy.p0s_clashs(%clash* returned)

define void @g() {
  call void (...) @f(%clash* @a)
  call %clash* @llvm.ssa.copy.p0s_clashs(%clash* @a)
  ret void
}
