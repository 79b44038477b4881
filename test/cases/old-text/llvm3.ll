; The forms of LLVM 3.0 to 3.6.
@llvm.global_ctors = appending global [1 x { i32, void ()* }] [{ i32, void ()* } { i32 1, void ()* @g }]
@imported = dllimport global i32
declare i32 @personality(...)
declare void @g()

define i32 @f(i32* %p, { i8 }* byval %r) {
  %old = cmpxchg i32* %p, i32 0, i32 1 singlethread acq_rel
  %v = load atomic i32* %p acquire, align 4
  invoke void @g() to label %done unwind label %pad
done:
  ret i32 %old
pad:
  %e = landingpad { i8*, i32 } personality i32 (...)* @personality
         cleanup
  resume { i8*, i32 } %e
}
