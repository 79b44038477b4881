declare void @none(i8* nocapture readnone) readnone
declare void @arguments(i8*) argmemonly readonly
declare void @hidden() inaccessiblememonly writeonly
declare void @both() inaccessiblemem_or_argmemonly
declare void @coroutine() "coroutine.presplit"="0"

define void @caller(i8* nocapture %p) {
  call void @arguments(i8* nocapture %p) readonly
  ret void
}
