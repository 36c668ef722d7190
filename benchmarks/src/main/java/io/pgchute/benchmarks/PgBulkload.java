package io.pgchute.benchmarks;

import io.pgchute.core.result.Profile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * An installed pg_bulkload on the fixed-length records, which the server reads itself. Its PARALLEL
 * writer logs in again from inside the server, with no password to give, so DIRECT it is.
 */
record PgBulkload(Path program, Clients clients, Path records) implements Contender {
  @Override
  public Timing load() throws IOException, InterruptedException {
    List<String> words = new ArrayList<>(List.of(program.toString(), "--no-password"));
    words.addAll(List.of("-h", "127.0.0.1", "-p", Integer.toString(clients.server().port())));
    words.addAll(List.of("-U", clients.server().user(), "-d", "postgres"));
    words.addAll(List.of("-i", records.toString(), "-O", FixedRecords.TABLE));
    // Its log would go into the cluster by a full path, which the server's account may not pass.
    words.addAll(List.of("-l", "/dev/null"));
    words.addAll(List.of("-o", "TYPE=BINARY", "-o", "WRITER=DIRECT"));
    FixedRecords.FIELDS.forEach(field -> words.addAll(List.of("-o", "COL=" + field.type())));
    return new Timing(
        clients.run("pg_bulkload", new ProcessBuilder(words)).seconds(), Profile.NONE);
  }
}
