; The types of LLVM 2.x: up-references, late names, and structs that are equal by their members.
type { i32, \2* }
%outer = type { %late, %handle }
%late = type i16
%handle = type { %handle }*
%point = type { i32, i32 }
%size = type { i32, i32 }
@list = external global { i32, \2* }
@tree = external global { \2*, \2* }
@origin = global %point zeroinitializer
@extent = global %size* @origin
@nested = external global %outer
@weak = alias weak void ()* @absent
@user = global void ()* @weak
declare extern_weak void @absent()

define %0* @next({ i32, i32 }* %p) {
  store %point* %p, %size** @extent
  %n = load %0** getelementptr (%0* @list, i32 0, i32 1)
  ret %0* %n
}
