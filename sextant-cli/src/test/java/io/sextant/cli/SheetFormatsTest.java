package io.sextant.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.cli.terminal.Streams;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** JSON Lines and xlsx, against pandas, openpyxl and LibreOffice. */
class SheetFormatsTest {
  private static final String MAKE_WORKBOOK =
      """
      import datetime, sys, openpyxl
      from openpyxl.styles import Font
      from openpyxl.worksheet.table import Table
      book = openpyxl.Workbook()
      sheet = book.active
      sheet.title = 'All firms'
      sheet.append(['Firms of 2024'])
      sheet.merge_cells('A1:D1')
      sheet.append([])
      sheet.append(['id', 'name', 'since', 'double'])
      for row, name in enumerate(['Acme Ltd', 'Acme Ltd.', 'Zoë', 'Zoe', 'Harbour'], 4):
          sheet.append([row, name, datetime.date(2024, 2, row), f'=A{row}*2'])
          sheet.cell(row, 1).number_format = '000'
      sheet['B8'].font = Font(bold=True)
      sheet['B8'].hyperlink = 'mailto:harbour'
      sheet.add_table(Table(displayName='Firms', ref='A3:D8'))
      other = book.create_sheet('New')
      for name in ['name', 'Harbor']:
          other.append([name])
      book.save(sys.argv[1])
      """;

  private static final String SHOW_WORKBOOKS =
      """
      import sys, openpyxl
      for path in sys.argv[1:]:
          book = openpyxl.load_workbook(path)
          sheet = book['All firms']
          print(*(f'{row[1]}{row[3]}' for row in sheet.iter_rows(min_row=4, values_only=True)),
                sheet.merged_cells, sheet.tables['Firms'].ref, sheet['A6'].number_format,
                sheet['B6'].font.b, sheet['B6'].hyperlink.target, book['New']['A2'].value, sep='|')
      """;

  private static final String SHOWN =
      "Acme Ltd=A4*2|Zoë=A5*2|Harbour=A6*2|A1:D1|A3:D6|000|True|mailto:harbour|Harbor\n";

  @TempDir Path folder;

  private static void succeed(String words, Object... files) {
    Run run = Run.line("", words, files);
    assertThat(run.status()).as(run.err()).isZero();
  }

  @Test
  void pandasWritesWhatIsReadAndReadsWhatIsWritten() {
    Programs.python(
        """
        import sys, pandas as pd
        table = pd.DataFrame({'id': ['007', '=1+1', 'é\\n"'], 'v': [[0, 0], [3, 4], [0.1, 0.2]],
                              'x': [0, 3, 0.1], 'y': [0, 4, 0.2]})
        table.to_json(sys.argv[1] + '/in.jsonl.gz', orient='records', lines=True)
        table.to_json(sys.argv[1] + '/in.json', orient='records', indent=2)
        table.drop(columns='v').replace('=1+1', 'b').to_excel(sys.argv[1] + '/in.xlsx')
        """,
        folder);
    String join = "join {} --id id --column v -r 9 -o {}";
    succeed(join, folder.resolve("in.jsonl.gz"), folder.resolve("out.jsonl"));
    succeed(join, folder.resolve("in.json"), folder.resolve("out.xlsx"));
    assertThat(Run.line("", "join {} --id id -r 9", folder.resolve("in.xlsx")).out())
        .contains("007\tb\t5\n", "\t0.223606797749979\n");
    String read =
        Programs.python(
            """
            import sys, pandas as pd
            lines = pd.read_json(sys.argv[1] + '/out.jsonl', lines=True, dtype=False, precise_float=True)
            sheet = pd.read_excel(sys.argv[1] + '/out.xlsx', dtype=object)
            for table in lines, sheet:
                print([(a, b, float(d)) for a, b, d in table.values[:2]], *table)
            """,
            folder);
    assertThat(read)
        .isEqualTo(
            "[('007', 'é\\n\"', 0.223606797749979), ('007', '=1+1', 5.0)] left_id right_id distance\n"
                .repeat(2));
  }

  @Test
  void dedupeKeepsTheRestOfAWorkbookThroughLibreOffice() throws IOException {
    Path made = folder.resolve("firms.xlsx");
    Path clean = folder.resolve("clean.xlsx");
    Path cleanToo = folder.resolve("too.xlsx");
    Path found = folder.resolve("found.xlsx");
    Programs.python(MAKE_WORKBOOK, made);
    String dedupe = "dedupe {} --column name -r 1 -o {}";
    succeed(dedupe, made, clean);
    assertThat(
            Run.line("", "join {} {} --column name --right-sheet New -r 1", made, made)
                .column("left"))
        .containsExactly("Harbour");

    Path saved = convert("xlsx", made).resolve("firms.xlsx");
    succeed(dedupe, saved, cleanToo);
    assertThat(Programs.python(SHOW_WORKBOOKS, clean, cleanToo)).isEqualTo(SHOWN.repeat(2));
    succeed(
        "search {} --column name --id id --keep since,double -k 1 --query {} --query {} -o {}",
        saved,
        "=Zoë",
        " Harbour\u0001_x0041_",
        found);

    Path tables = convert("csv:Text - txt - csv (StarCalc):44,34,76", clean, cleanToo, found);
    for (String name : List.of("clean.csv", "too.csv")) {
      assertThat(Files.readString(tables.resolve(name)))
          .endsWith("006,Zoë,2024-02-06,12\n008,Harbour,2024-02-08,16\n");
    }
    assertThat(Files.readString(tables.resolve("found.csv")).replace("\"", ""))
        .endsWith(
            """
            0,006,1,1,=Zoë,Zoë,2024-02-06,12
            1,008,1,9, Harbour\u0001_x0041_,Harbour,2024-02-08,16
            """);
  }

  /** Has LibreOffice open and save files, and returns the folder that they went to. */
  private Path convert(String format, Path... files) {
    Path to = folder.resolve("converted");
    ProcessBuilder office =
        new ProcessBuilder(
            Programs.find("soffice", "libreoffice").toString(),
            "-env:UserInstallation=" + folder.resolve("profile").toUri(),
            "--headless",
            "--convert-to",
            format,
            "--outdir",
            to.toString());
    List.of(files).forEach(file -> office.command().add(file.toString()));
    Run run = Programs.run(office);
    assertThat(run.status()).as(run.err()).isZero();
    return to;
  }

  @Test
  void everyTableCanBeJsonLinesOrAWorkbook() throws IOException {
    Path data = Files.writeString(folder.resolve("a.txt"), "cat\ncot\ndog\ndig\n".repeat(6));
    Path lines = folder.resolve("out.ndjson");
    Path sheet = folder.resolve("out.xlsx");
    for (String command :
        List.of(
            "search {} --query cut -k 2",
            "search {} --query cut -r 1 --count",
            "join {} -r 0",
            "cluster {} -r 1",
            "embed {}",
            "compare embeddings {} --method fastmap --dimensions 2 -k 2",
            "compare pivots {} --plan pivots --pivot-selection random")) {
      Run plain = Run.line("", command, data);
      String first = plain.out().split("\t", 2)[0];
      for (Path file : List.of(lines, sheet)) {
        succeed(command + " -o {}", data, file);
        assertThat(
                Run.line("", "cluster {} --metric levenshtein -r 0 --column " + first, file)
                    .column("text"))
            .as(command)
            .isEqualTo(plain.column(first));
      }
    }
  }

  @Test
  void itemsOfArraysAreTokensUnderJaccard() {
    String tags = "{\"tags\": [\"new york\", \"a\"]}\n{\"tags\": [\"a\", \"new\", \"york\"]}\n";
    assertThat(Run.line(tags, "join - --metric jaccard -r 1").column("distance"))
        .containsExactly("0.75");
  }

  @Test
  void aWorkbookIsNotForATerminal() {
    ByteArrayOutputStream screen = new ByteArrayOutputStream();
    PrintStream err = new PrintStream(screen, true, StandardCharsets.UTF_8);
    Streams streams = new Streams(InputStream.nullInputStream(), screen, err, true, false);
    assertThat(Main.run(streams, "join", "-", "-r", "1", "--output-format", "xlsx")).isEqualTo(2);
    assertThat(screen.toString(StandardCharsets.UTF_8)).contains("xlsx is not for a terminal");
  }
}
