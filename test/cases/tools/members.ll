module asm ".globl entry, table; .hidden table"
module asm "entry: jmp .Lnext # not; this: one"
module asm ".Lnext: 1: helper:"
module asm ".weak maybe\0A.globl maybe, elsewhere\0Amaybe = entry"
module asm ".macro m\0Ain_macro:\0A.endm"
module asm "table: .ascii \22no; label:\22\0A.comm shared,8,8\0A.set noreorder"

@counter = hidden thread_local global i32 0
@"a \22b\22" = protected global i32 0

define void @"\01-[N go:]"() {
  ret void
}
