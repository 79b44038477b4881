; Old text whose one body is lifted before any operand has been stored.
deplibs = [ "m" ]
declare i32 @handler(...)
define void @f() personality i32 (...)* @handler {
  %none = phi i8
  ret void
}
