declare nofpclass(nan) { float, float } @pair({ float } nofpclass(inf), float nofpclass(inf))

define void @f() {
  %r = call nofpclass(nan) { float, float } @pair({ float } nofpclass(inf) poison, float nofpclass(inf) 1.0)
  ret void
}
