@strong_wins = weak global i32 1
@first_weak = weak global i32 1
@weak_over_linkonce = linkonce global i32 1
@larger_common = common global i32 0, align 16
@narrowed = unnamed_addr global i32 1
@not_constant = external constant i32
@name = internal global i32 1
@elsewhere = external addrspace(1) global i32
@unused = linkonce_odr global i32 1
@uses = global [6 x ptr] [ptr @weak_over_linkonce, ptr @not_constant, ptr @name, ptr @defined_later, ptr @quiet,
                          ptr addrspacecast (ptr addrspace(1) @elsewhere to ptr)]

declare i32 @defined_later()
declare void @quiet() nocallback
