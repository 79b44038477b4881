; It can be linked with itself.
$f = comdat any
%node = type { %node*, i32 }
@head = weak global %node* null
@own = internal global i32 1
@llvm.global_ctors = appending global [1 x { i32, void ()*, i8* }] [{ i32, void ()*, i8* } { i32 1, void ()* @init, i8* null }]

define linkonce_odr i32 @f() comdat {
  ret i32 1, !note !1
}

define internal void @init() {
  %n = call i32 @f()
  store i32 %n, i32* @own
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 6, !"list", !1}
!1 = !{!"one"}
