/* Part of every program with the core, in a build with AddressSanitizer. GLib drops its first table
 * of quarks on purpose once it has outgrown it, so what libraries allocate as they are loaded is
 * kept from the leak checker. */
void ed_lsan_disable(void) __asm__("__lsan_disable");
void ed_lsan_enable(void) __asm__("__lsan_enable");

__attribute__((section(".preinit_array"), used)) static void (*before)(void) = ed_lsan_disable;

__attribute__((constructor)) static void after_libraries(void)
{
    ed_lsan_enable();
}
