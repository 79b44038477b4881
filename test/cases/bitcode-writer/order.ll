; What the writer must put in order: a struct before the function type that takes it, types in a cycle,
; kinds of attachment that are first met in another order than they print in, and a cycle of uniqued nodes.
%pair = type { i32, %inner }
%inner = type { [2 x i8] }
%list = type { void (%list)*, %list* }

declare void @by_value(%pair)
declare void @recursive(%list)

define i8* @user() !first !1 !second !0 {
  ret i8* blockaddress(@jump, %there)
}

define i32 @jump(i8* %to) {
  indirectbr i8* %to, [label %there]

"not char6":
  %"caf\C3\A9" = add i32 %later, 1
  ret i32 %"caf\C3\A9"

there:
  %later = load atomic i32, i32* null syncscope("block") acquire, align 4
  call void @by_value(%pair zeroinitializer) [ "tag"(i32 %later) ]
  br label %"not char6"
}

@targets = global [1 x i8*] [i8* blockaddress(@jump, %there)], !second !0

!0 = !{!1, i32 7}
!1 = !{!0, !2}
!2 = distinct !{!2, !"text"}
!3 = !{!"never used"}
