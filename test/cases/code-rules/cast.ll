@data = global i32 0
@number = global { i64 } { i64 bitcast (ptr @data to i64) }

define void @f(i32 %n, <2 x i32> %pair, ptr %p) {
  %a = trunc i32 %n to i64
  %b = zext <2 x i32> %pair to i64
  %c = bitcast i32 %n to double
  %d = sitofp i32 %n to i32
  %e = addrspacecast ptr %p to ptr
  ret void
}
