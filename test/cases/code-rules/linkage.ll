@shared = common global i32 1
@fixed = common constant i32 0
@list = appending global i32 0
@other = common alias i32, ptr @shared

declare internal void @declared()

define extern_weak void @defined() {
  ret void
}
