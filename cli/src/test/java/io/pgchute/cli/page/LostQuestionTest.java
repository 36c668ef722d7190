package io.pgchute.cli.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pgchute.core.route.Route;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class LostQuestionTest {
  @Test
  void questionThatIsNeverAnsweredIsPutAgain() throws InterruptedException {
    AtomicLong clock = new AtomicLong();
    AtomicInteger questions = new AtomicInteger();
    CountDownLatch never = new CountDownLatch(1);
    Inquiry<Integer> inquiry =
        new Inquiry<>(
            () -> {
              int number = questions.incrementAndGet();
              if (number == 1) {
                never.await();
              }
              return number;
            },
            clock::get);
    inquiry.ask(Duration.ofSeconds(1));
    await().until(() -> questions.get() == 1);

    clock.set(Duration.ofMinutes(1).toNanos());
    assertThat(inquiry.answer(Duration.ofSeconds(1), Duration.ZERO).problem())
        .contains("not answered");
    clock.set(Duration.ofMinutes(3).toNanos());
    Inquiry.Answer<Integer> answer = inquiry.answer(Duration.ofSeconds(1), Duration.ofMinutes(1));
    never.countDown();

    assertThat(answer.value()).isEqualTo(2);
    assertThat(answer.problem()).isNull();
  }

  @Test
  void surveyThatHangsDoesNotHoldUpTheNext() throws Exception {
    AtomicInteger questions = new AtomicInteger();
    CountDownLatch never = new CountDownLatch(1);
    InvocationHandler firstHangs =
        (proxy, method, arguments) -> {
          if (questions.incrementAndGet() == 1) {
            never.await();
          }
          return List.of();
        };
    Route route =
        (Route)
            Proxy.newProxyInstance(
                Route.class.getClassLoader(), new Class<?>[] {Route.class}, firstHangs);
    Surveyor surveyor = new Surveyor(route, () -> 0);
    new Thread(surveyor::call).start();
    await().until(() -> questions.get() == 1);

    FutureTask<Surveyor.Survey> next = new FutureTask<>(surveyor);
    new Thread(next).start();

    try {
      assertThat(next.get(30, TimeUnit.SECONDS)).isEqualTo(Surveyor.Survey.NONE);
    } finally {
      never.countDown();
    }
  }
}
