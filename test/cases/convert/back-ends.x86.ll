target triple = "x86_64-unknown-linux-gnu"

define void @wide() "target-cpu"="x86-64-v4" "target-features"="+avx512f,+avx10.2,-egpr,+mine" {
  ret void
}
