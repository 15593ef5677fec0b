import java.io.*;
import java.nio.file.*;
import java.util.*;
import weka.classifiers.trees.J48;
import weka.core.*;

/** For each line that names an ARFF file, prints the seconds that J48 takes, reading aside. */
public class Timer {
    public static void main(String[] arguments) throws Exception {
        BufferedReader jobs = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        Map<String, Instances> read = new HashMap<>();
        for (String path; (path = jobs.readLine()) != null; ) {
            if (!read.containsKey(path))
                read.put(path, new Instances(Files.newBufferedReader(Path.of(path))));
            Instances data = read.get(path);
            data.setClassIndex(data.numAttributes() - 1);
            long start = System.nanoTime();
            new J48().buildClassifier(data);
            System.out.println((System.nanoTime() - start) / 1e9 + "\nEND");
        }
    }
}
