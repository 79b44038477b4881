!n = !{!0, !1}
!0 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !0)
!1 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !0)
