package scheddtop.collect.host;

import java.util.List;
import java.util.regex.Pattern;

/** Finds the script that a process runs. This is the only argument of anyone's that is ever kept. */
final class Scripts {
    private static final Pattern SHELL = Pattern.compile("-?(ba|da|z|k|c|tc|fi)?sh");
    private static final int LONGEST_NAME = 15;

    /** A family of interpreters, with its options after which no argument is a script. */
    private record Interpreter(Pattern name, Pattern noScript) {}

    private static final List<Interpreter> INTERPRETERS = List.of(
            new Interpreter(SHELL, Pattern.compile("-|-\\w*[cs]\\w*|--command.*")),
            new Interpreter(Pattern.compile("(condor_)?(python|pypy)[\\d.]*"), Pattern.compile("(?s)-|-[^-WX]*[cm].*")),
            new Interpreter(
                    Pattern.compile("(perl|ruby|node|php|lua|julia|Rscript|tclsh)[\\d.]*"),
                    Pattern.compile("(?s)-|-[^-IM]*[eEpr].*|--(eval|print).*")));

    private final Proc proc;
    private final Storage storage;

    Scripts(Proc proc, Storage storage) {
        this.proc = proc;
        this.storage = storage;
    }

    static boolean isShell(String program) {
        return SHELL.matcher(program).matches();
    }

    /** Its path as it was typed, or empty unless an argument is known to be a file that the process runs. */
    String of(ProcessStat process) {
        List<String> words = proc.commandLine(process.pid());
        if (words.size() < 2) {
            return "";
        }
        String started = nameOf(words.get(0));
        // A file that names its own interpreter gives the process its name, and the kernel puts it after at most one
        // option.
        for (String word : words.subList(1, Math.min(3, words.size()))) {
            if (!started.equals(process.program())
                    && !word.startsWith("-")
                    && nameOf(word).equals(process.program())
                    && word.chars().noneMatch(Character::isWhitespace)) {
                return word;
            }
        }
        return INTERPRETERS.stream()
                .filter(interpreter -> interpreter.name().matcher(started).matches())
                .findFirst()
                .map(interpreter -> firstFile(process.pid(), words, interpreter))
                .orElse("");
    }

    private String firstFile(long pid, List<String> words, Interpreter interpreter) {
        for (int i = 1; i < words.size(); i++) {
            String word = words.get(i);
            if (interpreter.noScript().matcher(word).matches()) {
                return "";
            }
            if (word.startsWith("-")) {
                continue;
            }
            if (storage.attempt(() -> proc.isFile(pid, word)).orElse(false)) {
                return word;
            }
            // What is no file may be an option's value. Anything else is the script, gone, and its own arguments
            // follow.
            if (i == 1 || !words.get(i - 1).matches("-[WXIoO]|--[\\w-]+")) {
                return "";
            }
        }
        return "";
    }

    private static String nameOf(String path) {
        String name = path.substring(path.lastIndexOf('/') + 1);
        return name.substring(0, Math.min(LONGEST_NAME, name.length()));
    }
}
