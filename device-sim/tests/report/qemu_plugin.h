/* The part of QEMU 7.2's plugin interface that trace_plugin.c uses. Debian ships no header for it.
 */
#ifndef QEMU_PLUGIN_H
#define QEMU_PLUGIN_H

#include <stddef.h>
#include <stdint.h>

enum { PLUGIN_VERSION = 1, NO_REGISTERS = 0, LOADS_AND_STORES = 3 };

typedef struct qemu_plugin_tb qemu_block;
typedef struct qemu_plugin_insn qemu_instruction;

/* The plugin defines these two. */
extern const int qemu_plugin_version;
int qemu_plugin_install(uint64_t plugin, const void *machine, int count, char **arguments);

size_t qemu_plugin_tb_n_insns(const qemu_block *block);
qemu_instruction *qemu_plugin_tb_get_insn(const qemu_block *block, size_t index);
uint64_t qemu_plugin_insn_vaddr(const qemu_instruction *instruction);
const char *qemu_plugin_insn_symbol(const qemu_instruction *instruction);

void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t plugin,
                                           void (*callback)(uint64_t plugin, qemu_block *block));
void qemu_plugin_register_vcpu_tb_exec_cb(qemu_block *block,
                                          void (*callback)(unsigned cpu, void *context),
                                          int registers, void *context);
void qemu_plugin_register_vcpu_mem_cb(qemu_instruction *instruction,
                                      void (*callback)(unsigned cpu, uint32_t kind,
                                                       uint64_t address, void *context),
                                      int registers, int directions, void *context);

#endif
