import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

interface Master {
    int guess(String word);
}

/** Runs a LeetCode solution for one list after another. */
class Harness {
    static final PrintStream OUT = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    static final BufferedReader IN = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));

    static void say(String text) {
        OUT.print("\n\001" + text + "\n");
        OUT.flush();
    }

    static String hear() {
        try {
            String line = IN.readLine();
            if (line == null) System.exit(0);
            return line;
        } catch (IOException fault) {
            throw new UncheckedIOException(fault);
        }
    }

    public static void main(String[] arguments) throws Exception {
        System.setOut(System.err);
        Master master = word -> {
            say("?" + String.valueOf(word).replace('\n', '?'));
            return Integer.parseInt(hear());
        };
        while (true) {
            String[] words = new String[Integer.parseInt(hear())];
            for (int at = 0; at < words.length; at++) words[at] = hear();
            new Solution().findSecretWord(words, master);
            say("!");
        }
    }
}
