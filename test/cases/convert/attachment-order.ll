@g = global i8 0, !zz !0
define void @f() {
  ret void, !aa !0, !zz !0, !yy !0
}
@h = global i8 0, !yy !0, !aa !0
!0 = !{}
