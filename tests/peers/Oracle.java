import java.io.*;
import java.nio.file.*;
import java.util.*;
import weka.classifiers.trees.J48;
import weka.core.*;

/** Runs J48 on many jobs in one process. A job is a line: TRAINING, TEST or -, OPTIONS, by tabs. */
public class Oracle {
    static Instances read(String path) throws IOException {
        Instances data = new Instances(Files.newBufferedReader(Path.of(path)));
        data.setClassIndex(data.numAttributes() - 1);
        return data;
    }

    public static void main(String[] arguments) throws Exception {
        BufferedReader jobs = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        PrintWriter out = new PrintWriter(new OutputStreamWriter(System.out, "UTF-8"));
        for (String job; (job = jobs.readLine()) != null; ) {
            String[] parts = job.split("\t", -1);
            J48 learner = new J48();
            learner.setOptions(Utils.splitOptions(parts[2]));
            learner.buildClassifier(read(parts[0]));
            out.println(learner);
            if (!parts[1].equals("-"))
                for (Instance object : read(parts[1]))
                    out.println(Arrays.toString(learner.distributionForInstance(object)));
            out.println("END");
            out.flush();
        }
    }
}
