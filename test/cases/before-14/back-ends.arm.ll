target triple = "thumbv7em-unknown-none-eabihf"

define void @single(ptr %p) "target-features"="+vfp2sp,+vfp3d16sp,+vfp4d16sp,-d32,-fp64" {
  ret void
}
