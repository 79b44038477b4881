%node = type { i32, %node* }

@head = global %node { i32 1, %node* @head }
@bytes = global i8* bitcast (%node* @head to i8*)
@first = global i32* getelementptr (%node, %node* @head, i64 0, i32 0)
@link = global %node** getelementptr (%node, %node* @head, i64 0, i32 1)

declare i64 @llvm.aarch64.ldxr.p0i32(i32*)

define x86_mmx @f(%node* byval(%node) %n, <2 x i8 addrspace(1)*> %v, x86_mmx %m) {
  %field = getelementptr %node, %node* %n, i64 0, i32 0
  %word = call i64 @llvm.aarch64.ldxr.p0i32(i32* %field)
  ret x86_mmx %m
}
