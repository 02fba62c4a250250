/* Hide VNNI and AVX-512 from a process and its children, so that they choose the code for AVX2.
 *
 * On x86-64 Linux, where /proc/cpuinfo lists cpuid_fault, the CPUID instruction can be made to raise SIGSEGV.
 * The handler answers in its place. docs/speed.md shows how to use it.
 */
#define _GNU_SOURCE
#include <asm/prctl.h>
#include <cpuid.h>
#include <signal.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

static const unsigned AVX512_IN_EBX = bit_AVX512F | bit_AVX512DQ | bit_AVX512CD | bit_AVX512BW | bit_AVX512VL;

static void answer(int number, siginfo_t *info, void *context) {
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    if (*(unsigned short *)registers[REG_RIP] != 0xA20F) { /* not CPUID, but a real fault */
        signal(number, SIG_DFL);
        return;
    }
    unsigned leaf = registers[REG_RAX], subleaf = registers[REG_RCX], a, b, c, d;
    syscall(SYS_arch_prctl, ARCH_SET_CPUID, 1);
    __cpuid_count(leaf, subleaf, a, b, c, d);
    syscall(SYS_arch_prctl, ARCH_SET_CPUID, 0);
    if (leaf == 7 && subleaf == 0) b &= ~AVX512_IN_EBX, c &= ~bit_AVX512VNNI, d &= ~bit_AMX_INT8;
    if (leaf == 7 && subleaf == 1) a &= ~(bit_AVXVNNI | bit_AVX512BF16), d = 0;
    registers[REG_RAX] = a, registers[REG_RBX] = b, registers[REG_RCX] = c, registers[REG_RDX] = d;
    registers[REG_RIP] += 2;
}

__attribute__((constructor)) static void start(void) {
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = answer, .sa_flags = SA_SIGINFO}, NULL);
    if (syscall(SYS_arch_prctl, ARCH_SET_CPUID, 0)) {
        perror("this processor cannot hide VNNI");
        _exit(1);
    }
}
